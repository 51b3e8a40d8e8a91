"""What the process that tables are forked from does first."""

from tests.web.forking import warm_up

warm_up()
