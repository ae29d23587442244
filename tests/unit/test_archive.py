import contextlib
import hashlib
import zipfile
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile
from hypothesis import given
from hypothesis import strategies as st

from tfnative.artifact import elf, policy, wheel
from tfnative.artifact.archive import Zip
from tfnative.core.errors import BadInput

SMALL_ELF = Path("/bin/true").read_bytes()


def write_wheel(folder, members, method=zipfile.ZIP_DEFLATED):
    path = folder / "a-1-py3-none-linux_x86_64.whl"
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
        archive.writestr("a-1.dist-info/METADATA", "Name: a\n")
        archive.writestr(
            "a-1.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-linux_x86_64\n\n"
        )
        archive.writestr("a-1.dist-info/RECORD", "a-1.dist-info/WHEEL,,\n")
    return path


@given(
    st.dictionaries(st.text("abé", min_size=1), st.binary(), max_size=4),
    st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]),
)
def test_retagging_changes_only_the_tag(tmp_path, members, method):
    with Zip(write_wheel(tmp_path, members, method)) as source:
        target = wheel.retag(source, ["x", "y"], tmp_path)
    assert target.name == "a-1-py3-none-x.y.whl"
    with zipfile.ZipFile(target) as archive:
        assert {name: archive.read(name) for name in members} == members
        text = archive.read("a-1.dist-info/WHEEL")
        assert text == b"Wheel-Version: 1.0\nTag: py3-none-x\nTag: py3-none-y\n"
        digest = wheel.record_hash(hashlib.sha256(text).digest())
        assert archive.read("a-1.dist-info/RECORD").decode().endswith(f",{digest},{len(text)}\n")


@given(st.integers(0, 700), st.integers(1, 255))
def test_damage_is_refused_or_harmless(tmp_path, at, mask):
    content = bytes(range(256)) * 40
    path = write_wheel(tmp_path, {"data": content})
    data = bytearray(path.read_bytes())
    data[at] ^= mask
    path.write_bytes(data)
    with contextlib.suppress(BadInput), Zip(path) as archive:
        assert "data" not in archive.members or archive.read("data") == content


def test_a_member_may_not_leave_the_folder(tmp_path):
    with pytest.raises(BadInput, match="leave the folder"):
        Zip(write_wheel(tmp_path, {"a/../../b": b""}))


def test_elf_agrees_with_pyelftools():
    ours = elf.parse(SMALL_ELF, "true")
    with open("/bin/true", "rb") as file:
        theirs = ELFFile(file)
        needed = [
            tag.needed for tag in theirs.get_section_by_name(".dynamic").iter_tags("DT_NEEDED")
        ]
        versions = {
            library.name: tuple(version.name for version in found)
            for library, found in theirs.get_section_by_name(".gnu.version_r").iter_versions()
        }
    assert (list(ours.needed), ours.versions) == (needed, versions)


@given(
    st.lists(st.tuples(st.integers(0, 4095), st.integers(0, 255))), st.integers(0, len(SMALL_ELF))
)
def test_a_damaged_elf_is_read_or_refused(changes, cut):
    data = bytearray(SMALL_ELF)
    for at, value in changes:
        data[at] = value
    for variant in (data, data[:cut]):
        with contextlib.suppress(BadInput):
            assert elf.parse(bytes(variant), "x").machine


@pytest.mark.parametrize(
    ("versions", "name", "objection"),
    [
        ({"libc.so.6": ("GLIBC_2.14",)}, "manylinux_2_17", "needs GLIBC_2.14 from libc.so.6"),
        ({"libstdc++.so.6": ("GLIBCXX_3.4.23",)}, "manylinux_2_27", "GLIBCXX_3.4.23"),
        ({"libssl.so.3": ()}, "linux", "neither shipped nor on every system"),
    ],
)
def test_earned_policy(versions, name, objection):
    library = elf.Elf("x86_64", False, "", tuple(versions), (), versions)
    earned, found = policy.earned(
        policy.Needs("x86_64", "manylinux", {"a.so": library}, dict.fromkeys(versions, "a.so"))
    )
    assert earned.name == name
    assert objection in found
