//! Fumen, the community's text form of positions.
