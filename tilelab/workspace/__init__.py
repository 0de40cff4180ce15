"""One learner's copy of the course: editions, progress, backups and updates."""
