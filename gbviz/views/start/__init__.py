"""The pictures of the course's opening steps: one large chart at a time."""
