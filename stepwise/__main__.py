"""Starts the command line."""

import gc


def main() -> None:
    # Importing SymPy makes many objects and no garbage, and so does tearing it down.
    gc.set_threshold(500_000)
    try:
        from stepwise.cli import stepwise

        stepwise(prog_name="stepwise")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
