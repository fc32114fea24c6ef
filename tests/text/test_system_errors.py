"""An error from the system is told by its real cause."""

import errno
import os
from unittest.mock import Mock

import pytest

from tests.conftest import posix_only
from tests.internals import failing
from tests.sheets import FILE, logged


def error(number, *file):
    return OSError(number, os.strerror(number), *file)


def words(reply):
    return " ".join(reply.err.split())


@pytest.mark.parametrize(("line", "status"), [("show", 0), ("new -f ny.xlsx --from behovsindeks.xlsx", 3)])
def test_a_file_that_is_only_in_the_cloud(game, cli, line, status):
    with failing("reading", error(errno.EINVAL)):
        said = words(cli(line, status))
    assert "The system says: Invalid argument. If it is in OneDrive" in said and "name cannot" not in said


@pytest.mark.parametrize(
    ("windows", "number", "reason"),
    [
        (362, errno.EINVAL, "The system says: Its words. If it is in OneDrive"),
        (123, errno.EINVAL, "The name cannot be used for a file."),
        (23, errno.EACCES, "The system says: Its words."),  # a failing disk
        (53, errno.ENOENT, "The system says: Its words."),  # the network is gone
        (32, errno.EACCES, "Permission is denied."),
        (112, errno.ENOSPC, "The disk is full."),
    ],
)
def test_windows_errors_that_share_an_errno(game, cli, windows, number, reason):
    raised = OSError(number, "Its words.")
    raised.winerror = windows
    with failing("reading", raised):
        assert reason in words(cli("show"))


@posix_only
@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_disk_with_no_locks(game, cli, monkeypatch, number):
    with monkeypatch.context() as share:
        share.setattr("fcntl.flock", Mock(side_effect=error(number)))
        for line in ("play Mali helse", "new -f ny.xlsx"):
            assert "cannot lock files" in words(cli(line, 3))
        cli("show")
    cli("play Nepal helse")
    assert logged(FILE) == ["Nepal"]


@pytest.mark.parametrize(("number", "file"), [(errno.EMFILE, []), (errno.EIO, ["skrift.ttf"])])
def test_any_other_error_in_a_command(game, cli, number, file):
    with failing("answering", error(number, *file)):
        said = words(cli("show", 3))
    assert all(part in said for part in (os.strerror(number), *file)) and "current folder" not in said
