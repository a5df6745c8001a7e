from threading import Event, Thread

from model.caching import cached_property


class Slow:
    def __init__(self, wait):
        self.wait = wait

    @cached_property
    def answer(self):
        return [self.wait()]


def test_a_paused_worker_holds_up_no_other_instance():
    inside, released = Event(), Event()
    paused = Slow(lambda: inside.set() or released.wait(30))
    worker = Thread(target=lambda: paused.answer)
    worker.start()
    inside.wait()
    other = Slow(released.set)
    assert other.answer is other.answer
    worker.join()
    assert paused.answer == [True]
