"""Workers, and the jobs that they belong to."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject

from gui.background import Background


def test_jobs_can_be_destroyed_while_their_workers_post(qapp):
    parent, delivered = QObject(), []
    for _ in range(300):
        for job in [Background(parent) for _ in range(6)]:
            job.stream(lambda: range(300), delivered.append)
            job.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        qapp.processEvents()
    assert delivered == []
