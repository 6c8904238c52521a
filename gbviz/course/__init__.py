"""What teaches with the pages: scenes, exercises, the glossary, and links for a class."""
