"""What puts a board in front of someone. Each host gives the player a transport."""
