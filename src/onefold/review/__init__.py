"""What people should look at: the doubtful pairs, most useful first."""
