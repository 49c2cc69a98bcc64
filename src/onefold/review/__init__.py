"""What people should look at: doubtful pairs, and why two records are together or apart."""
