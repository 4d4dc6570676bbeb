"""The options that several methods take."""

from stepwise.core.errors import Message
from stepwise.core.options import Option

SIGN = Option(
    "sign",
    "choice",
    "Which non-zero entry of an eigenvector is positive (default last).",
    ("last", "first", "largest"),
    "last",
    is_convention=True,
)
ASSUME = Option(
    "assume", "conditions", 'Make a letter a parameter, and say where it lies: "0 < rho < 1".'
)
DIVISOR = Option(
    "divisor",
    "choice",
    "What the covariance divides by (default n); 1 gives the scatter matrix.",
    ("n", "n-1", "1"),
    "n",
    steps=("divisor",),
    is_convention=True,
)
PROJECT = Option(
    "project",
    "choice",
    "Project the centered samples or the raw ones.",
    ("centered", "raw"),
    steps=("centers",),
    is_convention=True,
)
PRIORS = Option(
    "priors",
    "numbers",
    "Each class's prior (default its share of n).",
    steps=("priors",),
    if_unused=Message(
        "The priors are not used: they never move the threshold, and weight the classes only with "
        "within = prior, between = prior or between = plain. For a boundary that priors move, use "
        "the method bayes."
    ),
)
COMPONENTS = (
    Option(
        "new",
        "points",
        "Points to project and, with labels, to classify.",
        steps=("new_projection", "new_class"),
    ),
    Option("components", "integer", "How many components to keep.", steps=("kept",), short="-k"),
    Option(
        "variance", "share", "Keep enough components for this share: 0.95, 95%.", steps=("kept",)
    ),
    SIGN,
    ASSUME,
    Option(
        "compare",
        "flag",
        "Close with what scikit-learn returns, and why.",
        default=False,
        steps=("comparison",),
    ),
)
