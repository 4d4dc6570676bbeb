"""The outputs of checking: feedback, marks, gradebooks, answer sheets and marking keys."""
