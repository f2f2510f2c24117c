"""What every folder needs: errors, seeds, names and file reading."""
