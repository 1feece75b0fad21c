"""An order as data, beside the text that a view has of it."""

from attrs import frozen


@frozen
class OrderView:
    done: bool = False
