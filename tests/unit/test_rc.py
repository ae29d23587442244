import pytest
from hypothesis import given
from hypothesis import strategies as st

from tfnative.bazel import rc
from tfnative.core.errors import BadInput

TEXT = st.text(st.sampled_from(" \t\r\\'\"#$=é日-ab"), max_size=12)


def expand(tmp_path, text, *arguments, command="build"):
    (tmp_path / ".bazelrc").write_bytes(text.encode())
    return rc.Rc.of(tmp_path).expand(command, arguments)


@given(st.lists(st.tuples(TEXT, TEXT), max_size=4), st.booleans())
def test_written_words_are_read_back(tmp_path, pairs, explain):
    lines = [rc.Line("build", f"--copt={value}", origin) for value, origin in pairs]
    assert expand(tmp_path, rc.render(lines, explain)) == [line.word for line in lines]


@pytest.mark.parametrize("word", ["", "a\nb", "a\0b"])
def test_words_that_no_rc_can_hold_are_refused(word):
    with pytest.raises(BadInput):
        rc.quote(word)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("build --copt=a#b --copt=c", ["--copt=a"]),
        (r"build '--copt=c\d'", ["--copt=cd"]),
        ('build --copt "" --copt=x', ["--copt=--copt=x"]),
        ("# note \\\nbuild --a", []),
        ("build --a \\\r\n --b\r\n", ["--a", "--b"]),
        ('build --copt="open quote', ["--copt=open quote"]),
        (
            "build -c\nbuild dbg --copt -O2 -k //target",
            ["--compilation_mode=dbg", "--copt=-O2", "--keep_going"],
        ),
        ("build --b\ncommon --a\ntest --c", ["--a", "--b"]),
        ("build:x --2\ncommon:x --1\nbuild --0 --config=x --3", ["--0", "--1", "--2", "--3"]),
        (
            "build --enable_platform_specific_config --b\nbuild:linux --a",
            ["--enable_platform_specific_config", "--a", "--b"],
        ),
    ],
)
def test_rules_of_bazel(tmp_path, text, flags):
    assert expand(tmp_path, text) == flags


def test_imports_splice_in_place(tmp_path):
    (tmp_path / "one").write_text("build --2")
    (tmp_path / "two").write_text("build --3\nimport gone\nbuild --never")
    text = "build --1\nimport %workspace%/one\ntry-import gone\ntry-import two\nbuild --4"
    assert expand(tmp_path, text) == ["--1", "--2", "--3", "--4"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("import %workspace%/.bazelrc", "cycle"),
        ("import gone", "names no file"),
        ("build --config=a\nbuild:a --config=b\nbuild:b --config=a", "a -> b -> a"),
        ("build --config=a\ntest:a --x", "No rc file defines --config=a"),
        ("\ufeffbuild --a", "byte-order mark"),
        (
            "build --config=0\nbuild:30 --x\n"
            + "".join(f"build:{i} --config={i + 1} --config={i + 1}\n" for i in range(30)),
            "more than 200,000 words",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_errors(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        expand(tmp_path, text)
