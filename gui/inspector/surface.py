from gui.inspector.view import InspectorView
from model.frame import Frame


class SurfaceView(InspectorView):
    name = "surface"
    title = "Surface"
    help = ""

    def show_frame(self, frame: Frame) -> None:
        pass
