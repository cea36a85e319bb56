//! Reading users' files: encodings, limits, positions and findings.
