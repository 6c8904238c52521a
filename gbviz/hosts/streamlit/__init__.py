"""The web app: navigation, the board component, the routes and uploads."""
