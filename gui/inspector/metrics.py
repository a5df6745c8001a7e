from gui.inspector.view import InspectorView
from model.frame import Frame


class MetricsView(InspectorView):
    name = "metrics"
    title = "Metrics"
    help = ""

    def show_frame(self, frame: Frame) -> None:
        pass
