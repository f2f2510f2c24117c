"""Companion benchmarks, with their importers and audits."""
