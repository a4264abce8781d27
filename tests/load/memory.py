"""Many large uploads under a small budget."""

import time

import clients
import harness
import meshes
import probes
import timing
from report import megabytes

BUDGET = 512 << 20


def politely(upload):
    """Waits after a refusal, as Retry-After asks."""
    def action():
        status = upload()
        if status != 200:
            time.sleep(1)
        return status
    return action


def run(report, seconds):
    path = meshes.cached_file("scan", 1_000_000, "stl")
    body = path.read_bytes()
    report.table("Fifty clients under a 512 MiB budget", f"Each posts {megabytes(len(body))} MB, "
                 f"again and again for {seconds} s. Goal: only 200 and 503, some 200, and a peak "
                 "resident size within the budget plus 10%.",
                 "Clients", "Answers", "Others", "Peak MB", "Of the budget")
    kinds = {"curl": lambda: clients.curl_upload(server, path),
             "curl, chunked": lambda: clients.curl_upload(server, path,
                                                          "-H", "Transfer-Encoding: chunked"),
             "Python": lambda: probes.python_post(server, "/render.svg", body)}
    for label, upload in kinds.items():
        with report.row(label) as cells, harness.Server("--max-memory", BUDGET) as server:
            with clients.repeating([politely(upload)] * 50) as statuses:
                time.sleep(seconds)
            if not statuses[200]:
                raise timing.Failed(clients.listed(statuses))
            peak = timing.resident_bytes(server.process, "VmHWM")
            cells += [clients.listed(statuses),
                      report.at_most(statuses.total() - statuses[200] - statuses[503], 0, ""),
                      megabytes(peak), report.at_most(peak / BUDGET, 1.1)]
