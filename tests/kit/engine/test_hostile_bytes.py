"""No bytes from a worker can crash or hang the judge, or earn points."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.judge.exam import exam_for
from autograder.judge.grading import Grading
from autograder.judge.rehearsal import trusted_code_runs
from autograder.running.outcome import Outcome, Raised
from autograder.sandbox import messages
from autograder.sandbox.messages import LENGTH, Loaded, Reply, read_reply, write_reply
from autograder.sandbox.session import Sandbox, Session
from autograder.sandbox.wire import Garbled, NotPlainData, decode, encode
from autograder.submission import Submission

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)

atoms = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.binary()
any_array = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "u1", "?", "c16", "U2"]),
    arrays.array_shapes(min_dims=0, min_side=0, max_side=3),
)
plain_data = st.recursive(
    atoms | any_array | st.sets(st.integers(0, 7), max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.dictionaries(st.text(max_size=2) | st.tuples(st.integers()), inner, max_size=3)
    ),
    max_leaves=6,
)


@st.composite
def damaged(draw, intact):
    data = bytearray(draw(intact))
    for _ in range(draw(st.integers(0, 3))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data)


texts = st.text(max_size=8) | st.sampled_from(["TypeError", "NotImplementedError", "mean"])
bases = st.lists(texts | st.sampled_from(["ExceptionGroup", "UnicodeDecodeError", "OSError"]))
raised = st.none() | st.builds(
    Raised, texts, texts, bases.map(tuple), texts, st.integers(-9, 9), texts
)
replies = st.builds(
    Reply,
    damaged(plain_data.map(encode)).map(msgspec.Raw),
    raised,
    raised,
    st.none() | texts,
    texts,
)


@quick
@given(plain_data)
def test_plain_data_crosses_unchanged(value):
    assert repr(decode(encode(value))) == repr(value)


def test_an_array_keeps_its_order_in_memory():
    columns = decode(encode(np.arange(6.0).reshape(2, 3).T))
    assert columns.ravel(order="K").tolist() == [0, 1, 2, 3, 4, 5]
    assert columns.tolist() == [[0, 3], [1, 4], [2, 5]]


@pytest.mark.parametrize("dtype", [float, ">i8", "U2"])
@pytest.mark.parametrize("arrange", [np.asarray, np.transpose, np.flipud])
def test_a_large_array_crosses_unchanged_and_may_be_written_to(dtype, arrange):
    large = arrange((np.arange(300_000) % 97).astype(dtype).reshape(500, 600))
    crossed = read_reply(write_reply(Outcome(large))).value
    assert np.array_equal(crossed, large)
    assert (crossed.dtype, crossed.flags.fnc) == (large.dtype, large.flags.fnc)
    assert crossed.flags.writeable
    assert crossed.flags.aligned


def test_a_value_may_hold_many_large_arrays():
    assert len(decode(encode([np.zeros(2**17)] * 45))) == 45


def large_array(*parts):
    return msgspec.msgpack.encode([msgspec.msgpack.Ext(7, b""), *parts])


ONE_FLOAT, EIGHT_BYTES = b"\x01<f8\0\0\0\0\0\x01\0\0\0", msgspec.msgpack.Ext(8, bytes(8))


@pytest.mark.parametrize(
    "data",
    [
        large_array(False, ONE_FLOAT),
        large_array(False, b"", EIGHT_BYTES),
        large_array(False, ONE_FLOAT, None),
        large_array(False, ONE_FLOAT, msgspec.msgpack.Ext(8, bytes(7))),
        large_array(False, ONE_FLOAT.replace(b"<f", b"|O"), EIGHT_BYTES),
        msgspec.msgpack.encode([EIGHT_BYTES]),
    ],
    ids=["two parts", "no header", "no buffer", "short buffer", "pointers", "bare buffer"],
)
def test_a_forged_large_array_is_refused(data):
    assert decode(large_array(False, ONE_FLOAT, EIGHT_BYTES)).tolist() == [0.0]
    with pytest.raises(Garbled):
        decode(data)


@pytest.mark.parametrize("value", [len, np.array([None]), [1, {"a": object()}], 1j])
def test_other_values_cannot_cross(value):
    with pytest.raises(NotPlainData):
        encode(value)


@pytest.mark.parametrize(
    "data",
    [
        b"\x91" * 100_000,
        b"\xdd\x00\x20\x00\x00" + b"\x90" * 2**21,
        b"\xdd\xff\xff\xff\xff",
        msgspec.msgpack.encode(msgspec.msgpack.Ext(0, b"\x01|O8\0\0\0\0\0\x01\0\0\0" + b"A" * 8)),
        msgspec.msgpack.encode(msgspec.msgpack.Ext(0, b"\x01<f8\0\0\0\0\0\xff\xff\xff\xff")),
        msgspec.msgpack.encode(
            msgspec.msgpack.Ext(0, b"\x02<f8\0\0\0\0\0" + b"\xff\xff\xff\x7f" + b"\0\0\0\0")
        ),
    ],
    ids=["deep", "wide", "long", "pointers", "huge shape", "huge empty shape"],
)
def test_dangerous_encodings_are_refused(data):
    with pytest.raises(Garbled):
        decode(data)


@quick
@given(st.lists(damaged(replies.map(msgspec.msgpack.encode)) | st.binary(), min_size=1, max_size=3))
def test_any_replies_give_a_report_with_no_points(starter, sent):
    def run(self, batch, *limits):
        return [sent[index % len(sent)] for index in range(len(batch.requests))]

    with pytest.MonkeyPatch.context() as patch, trusted_code_runs():
        patch.setattr(Session, "run", run)
        patch.setattr(Session, "loaded", Loaded([], {}))
        report = Grading(exam_for(starter), Submission({}), Sandbox(starter, {})).report(False)
    assert report.score == 0
    assert msgspec.json.decode(msgspec.json.encode(report))["max_score"] == 100


@settings(quick, max_examples=20)
@given(
    st.binary(min_size=1, max_size=40) | st.binary().map(lambda b: LENGTH.pack(len(b)) + b),
    st.booleans(),
)
def test_junk_on_a_real_pipe_earns_nothing_and_spares_the_rest(graded, junk, at_import):
    top = f"""
        import os
        def scribble():
            for pipe in range(3, 48):
                try: os.write(pipe, {junk!r})
                except OSError: pass
        {"scribble()" if at_import else ""}
    """
    report = graded(top=top, mean="scribble()")
    assert [question.score for question in report.questions] == [0, 50]


def test_a_forged_message_at_import_changes_no_score(graded):
    forged = bytes(messages.frame(Loaded([], {})))
    top = f"""
        import os
        for pipe in range(3, 48):
            try: os.write(pipe, {forged!r})
            except OSError: pass
    """
    assert graded(top=top, mean="return 0", centre="return 0").score == 0
