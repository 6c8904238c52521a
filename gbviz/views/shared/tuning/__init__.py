"""Other runs beside the one on screen: a pinned one, a sweep, and a cross-validated grid."""
