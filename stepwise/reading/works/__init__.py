"""Hand calculations as claims about the steps of a problem."""
