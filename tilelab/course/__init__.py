"""What makes it a course: exercise checks, figures and editions."""
