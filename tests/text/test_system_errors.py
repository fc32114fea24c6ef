"""An error from the system is told by its real cause."""

import errno
import os
from pathlib import Path

import pytest

from bistand_sheet.text import system_errors
from tests.conftest import posix_only
from tests.sheets import FILE, logged


def failing(number, *file):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number), *file)

    return fail


def words(reply):
    return " ".join(reply.err.split())


@pytest.mark.parametrize(("line", "status"), [("show", 0), ("new -f ny.xlsx --from behovsindeks.xlsx", 3)])
def test_a_file_that_is_only_in_the_cloud(game, cli, monkeypatch, line, status):
    monkeypatch.setattr("bistand_sheet.storage.files._read_shared", failing(errno.EINVAL))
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
def test_windows_errors_that_share_an_errno(windows, number, reason):
    error = OSError(number, "Its words.")
    error.winerror = windows
    assert system_errors.reason(error).startswith(reason)


@posix_only
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_a_disk_with_no_locks(game, cli, monkeypatch, number):
    with monkeypatch.context() as share:
        share.setattr("fcntl.flock", failing(number))
        for line in ("play Mali helse", "new -f ny.xlsx"):
            assert "cannot lock files" in words(cli(line, 3))
        cli("show")
    cli("play Nepal helse")
    assert logged(FILE) == ["Nepal"]


@pytest.mark.parametrize(("number", "file"), [(errno.EMFILE, []), (errno.EIO, ["skrift.ttf"])])
def test_any_other_error_in_a_command(game, cli, monkeypatch, number, file):
    monkeypatch.setattr("bistand_sheet.cli.session.Session.answer", failing(number, *file))
    said = words(cli("show", 3))
    assert all(part in said for part in (os.strerror(number), *file)) and "current folder" not in said


@posix_only
def test_a_current_folder_that_is_gone(cli, monkeypatch):
    Path("borte").mkdir()
    monkeypatch.chdir("borte")
    Path("../borte").rmdir()
    assert "folder" in words(cli("show", 3))
