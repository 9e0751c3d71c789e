//! A small framework for casual 2D games.
