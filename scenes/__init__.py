"""Furnished rooms: sampled here, or read from ProcTHOR houses."""
