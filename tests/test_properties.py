import threading

from simulator.properties import cached_property


class Slow:
    def __init__(self, work):
        self.work = work

    @cached_property
    def outcome(self):
        return self.work()


def test_one_instance_does_not_wait_for_another():
    begun, answered = threading.Event(), threading.Event()
    slow = Slow(lambda: (begun.set(), answered.wait(10))[1])
    (thread := threading.Thread(target=lambda: slow.outcome)).start()
    begun.wait()
    quick = Slow(list)
    assert quick.outcome is quick.outcome
    answered.set()
    thread.join()
    assert slow.outcome
