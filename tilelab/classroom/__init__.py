"""A teacher's tools: hand-ins, reports, submissions for nbgrader, and new lessons."""
