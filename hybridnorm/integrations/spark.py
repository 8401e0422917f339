"""Normalising a column of a Spark DataFrame."""

from typing import TYPE_CHECKING

from hybridnorm.errors import import_extra
from hybridnorm.files import columns
from hybridnorm.normalizer import Normalizer

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

udf = import_extra("pyspark.sql.functions", "spark").udf


def normalize_column(
    frame: "DataFrame", column: str, normalizer: Normalizer | None = None
) -> "DataFrame":
    """Add the column `<column>_normalized`. Nulls stay null.

    The normalizer travels as its options and phrases; each worker process loads the model once.
    """
    normalize = (normalizer or Normalizer()).normalize
    (place,) = columns.select(list(map(columns.sample, frame.columns)), [column])
    name = frame.columns[place]
    # Without Arrow, workers need neither pyarrow nor pandas.
    function = udf(lambda text: text and normalize(text), "string", useArrow=False)
    messages = frame["`" + name.replace("`", "``") + "`"]  # a bare dot would mean a nested field
    return frame.withColumn(columns.new_name(name), function(messages.cast("string")))
