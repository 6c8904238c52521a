"""Draw data: `data=drawn` is a data set made of a built-in one and the clicks in the link."""
