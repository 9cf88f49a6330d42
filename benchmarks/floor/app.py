"""The floor: a bare Chalice app whose one route does one PynamoDB read and one conditional write."""

from chalice.app import Chalice
from pynamodb.attributes import UnicodeAttribute, VersionAttribute
from pynamodb.models import Model

app = Chalice(app_name="floor")


class Run(Model):
    class Meta:
        table_name = "floor"
        region = "us-east-1"

    pk = UnicodeAttribute(hash_key=True)
    moves = UnicodeAttribute()
    version = VersionAttribute()


@app.route("/runs/{run_id}/roll", methods=["POST"])
def roll(run_id: str) -> dict[str, object]:
    run = Run.get(run_id, consistent_read=True)
    run.moves += "r"
    run.save()
    return {"moves": run.moves, "version": run.version}
