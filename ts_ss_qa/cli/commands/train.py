"""`tsqa train`: hand a labelled set to the trainer for its kind."""

from pathlib import Path
from typing import Annotated

import typer

from ts_ss_qa.cli.inputs import options, pair_options
from ts_ss_qa.cli.outcome import Status
from ts_ss_qa.errors import TsqaError

app = options.new_app()


@app.command(
    epilog=options.examples(
        "tsqa train questions.json -o mine.tsqa",
        "tsqa train pairs.csv --from bilstm -o mine.tsqa",
        "tsqa train pairs.csv --network bag --pooling max -o mine.tsqa",
    )
)
def train(
    sets: Annotated[list[str], typer.Argument(metavar="SET...", hidden=True)],
    out: Annotated[str, typer.Option("-o", "--out", metavar="FILE", help="Where to write the model, for --model.")],
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="MODEL",
            help="Fine-tune this model: a file, or a shipped pair model's name. 'nothing' starts a reader afresh.",
        ),
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option("--epochs", min=1, metavar="N", help="Passes over the data. By default, suited to its size."),
    ] = None,
    seed: Annotated[
        int, typer.Option("--seed", min=0, max=2**32 - 1, metavar="N", help="The same seed gives the same model.")
    ] = 0,
    vectors: options.VectorsOption = None,
    encoding: options.EncodingOption = None,
    network: pair_options.NetworkOption = None,
    pooling: pair_options.PoolingOption = None,
    columns: pair_options.LabelledColumnsOption = None,
) -> Status:
    """Fit a model to labelled data. Needs the `train` extra.

    A SET is questions on documents in SQuAD's JSON format, which fine-tune the reader of `tsqa ask`. Or it is a
    sheet of pairs with the columns question1, question2 and is_duplicate. It may be gzipped. A part of it is held
    out, and the new model is measured on that beside the shipped one.
    """
    if Path(out).is_dir() or not Path(out).parent.is_dir():  # said before the training, not after it
        raise TsqaError(f"{out}: cannot be written. Give --out a file name in a folder that exists.")
    from ts_ss_qa.evaluation.kinds import DESCRIPTIONS, kind_of

    kind = kind_of(sets)
    if Path(out).exists() and any(map(Path(out).samefile, sets)):
        raise TsqaError(f"{out}: is the labelled set itself. Give --out another name.")
    if kind == "pairs":
        from ts_ss_qa.cli.reports.pair_training import train_on_pairs
        from ts_ss_qa.duplicates.pairs import read_labelled

        pairs = read_labelled(sets, columns=pair_options.split_columns(columns, 3), encoding=encoding)
        recipe = {"network": network, "pooling": pooling, "epochs": epochs, "seed": seed}
        return train_on_pairs(pairs, out, start=start, vectors=vectors, recipe=recipe)
    pair_options.refuse({"--network": network, "--pooling": pooling, "--columns": columns})
    if kind == "questions":
        from ts_ss_qa.cli.reports.questions import train_on_questions

        return train_on_questions(sets, out, start=start, vectors=vectors, encoding=encoding, epochs=epochs, seed=seed)
    raise TsqaError(f"{sets[0]}: holds {DESCRIPTIONS[kind]}, on which no model can be trained.")
