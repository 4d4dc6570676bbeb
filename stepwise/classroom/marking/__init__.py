"""What people get from checking: feedback, marks, gradebooks, answer sheets and marking keys."""
