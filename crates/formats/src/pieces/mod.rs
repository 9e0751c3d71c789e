//! Piece files, and the built-in sets.
