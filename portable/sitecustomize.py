"""Lets ParaView 5.11 load Python plugins on Python 3.11, which lacks a name that it imports."""

import inspect

vars(inspect).setdefault("getargspec", inspect.getfullargspec)
