"""The user's project: its options, its recordings and where its files are kept."""
