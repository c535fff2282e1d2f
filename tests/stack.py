"""Room for Python's frames.

CPython keeps them in chunks of 16 KB, mapped as calls go deeper and unmapped as soon as they return. Under
pytest's frames a request crosses the edge of a chunk hundreds of times, which can add a tenth to its cost.
"""


def with_room(work, *arguments):
    return work(*arguments)


# A frame that claims just over 256 KB gets a chunk of 512 KB, and what it calls has the other half.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**15)
