"""`python -m ts_ss_qa` is `tsqa`."""

from ts_ss_qa.cli import main

if __name__ == "__main__":
    main()
