//! A constraint-search engine.
