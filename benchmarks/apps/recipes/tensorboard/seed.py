"""Writes the curves and notes of four made-up trainings."""

from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary, SummaryMetadata
from tensorboard.summary.writer.event_file_writer import EventFileWriter
from tensorboard.util.tensor_util import make_tensor_proto

BEGAN = 1_700_000_000
RUNS = {"baseline": 0.10, "deeper": 0.16, "dropout": 0.13, "tiny": 0.05}  # and how fast each learns
TEXT = SummaryMetadata(plugin_data=SummaryMetadata.PluginData(plugin_name="text"))

for run, pace in RUNS.items():
    writer = EventFileWriter(f"state/runs/{run}")
    for step in range(30):
        loss = (1 - pace) ** step
        curves = {
            "accuracy/training": 1 - 0.8 * loss,
            "accuracy/validation": 0.93 - 0.8 * loss,
            "loss/training": loss,
            "loss/validation": loss + 0.004 * step,
            "schedule/rate": pace / (1 + step),
        }
        values = [Summary.Value(tag=tag, simple_value=value) for tag, value in curves.items()]
        if step % 15 == 0:
            note = f"The {run} model mistakes {round(40 * loss)} ferns for palms."
            values.append(Summary.Value(tag="notes", metadata=TEXT, tensor=make_tensor_proto(note)))
        writer.add_event(Event(wall_time=BEGAN + 60 * step, step=step, summary=Summary(value=values)))
    writer.close()
