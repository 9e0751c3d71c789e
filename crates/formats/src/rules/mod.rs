//! Rules files, and the built-in rulesets.
