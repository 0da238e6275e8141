"""Reading over http and https, from servers on loopback."""
import base64
import os
import subprocess
from pathlib import Path

from samples import h5py, np, write_run, write_scattered
from web import Server

from harness import assert_equal, codes, main, report, run

for variable in [name for name in os.environ if name.lower().endswith("_proxy") or name == "H5LOUPE_TOKEN"]:
    del os.environ[variable]
os.environ["HOME"] = "."


def with_variables(**variables):
    return {"env": {**os.environ, **variables}}


def credentials_seen_by(server):
    return {request["headers"]["Authorization"] for request in server.requests}


def check_each_command_gives_what_the_file_gives():
    server = Server(write_scattered("f.h5"))
    for command, *rest in (["objects"], ["btrees"], ["show", "/beam1"], ["values", "/beam2/field5", "--select", "::-7"], ["sources"]):
        assert report(command, server.url, *rest) == report(command, "f.h5", *rest), command
    assert report("stat", server.url)["by_kind"] == report("stat", "f.h5")["by_kind"]
    assert report("check", server.url, "--data")["data"] == report("check", "f.h5", "--data")["data"]
    run("chunks", server.url, "/beam0/field0", "--read", "0:10")
    run("diff", server.url, "f.h5")
    (advice,) = [f for f in report("check", server.url)["findings"] if f["code"] == "scattered_metadata"]
    run(*advice["command"].split()[1:])
    assert_equal("f.h5", "served-repacked.h5")
    for command in (["cache", "run", "--workload", "lookup"], ["watch"]):
        assert b"needs a local file" in run(*command, server.url, status=2).stderr


def check_requests_go_out_together_and_skip_the_values():
    server = Server(write_scattered("f.h5", elements=50_000), delay=0.02)
    counted = report("stat", server.url)["network"]
    assert counted == {"requests": len(server.requests), "bytes": server.bytes_sent}
    assert 8 <= server.most_at_once <= 32 and server.bytes_sent < len(server.content) / 10


def check_more_is_read_than_the_cache_keeps():
    with h5py.File("f.h5", "w") as file:
        file.create_dataset("d", data=np.arange(20 << 20, dtype="u4"), chunks=(1 << 16,), fletcher32=True)
    assert report("check", Server("f.h5").url, "--data")["data"]["bytes_proved"] == 80 << 20


def check_passing_faults_are_outlasted():
    def meddle(request):
        if request.number == 2:
            request.refuse(429, Retry_After=1)
        elif request.number % 5 == 0:
            request.refuse(502)
        elif request.number % 7 == 0:
            request.bytes_to_send = 100

    with h5py.File("f.h5", "w") as file:
        file["d"] = np.arange(500_000)
    server = Server("f.h5", meddle)
    assert run("values", server.url, "d", "--raw").stdout == np.arange(500_000).tobytes()
    assert server.requests[2]["time"] - server.requests[1]["time"] >= 1


def check_a_fault_of_the_server_is_no_damage():
    def send_whole(request):
        request.status, request.body = 200, request.server.content

    faults = {
        "answered 500, in the last of 6 attempts": lambda request: request.refuse(500),
        "left alone for 3,600 seconds": lambda request: request.refuse(503, Retry_After=3600),
        "403": lambda request: request.refuse(403),
        "changed on the server": lambda request: request.reply.update(ETag='"second"'),
        "another range": lambda request: request.reply.update({"Content-Range": "bytes 0-9/99"}),
        "does not answer range requests": send_whole,
        "more than 10 steps": lambda request: request.refuse(302, Location=request.path),
        "no http or https": lambda request: request.refuse(302, Location=Path("f.h5").resolve().as_uri()),
    }
    write_scattered("f.h5")
    for words, fault in faults.items():
        url = Server("f.h5", lambda request, fault=fault: request.number > 2 and fault(request)).url
        done = run("check", url, status=2)
        assert words in done.stderr.decode() and not done.stdout, (words, done.stderr)
    assert [f["state"] for f in report("check", url, "f.h5", status=2)["files"]] == ["unreadable", "sound"]
    run("repack", url, "copy.h5", status=2)
    assert os.listdir() == ["f.h5"]


def check_damage_of_the_file_is_still_damage():
    os.truncate(write_scattered("f.h5"), 1_000_000)
    assert codes(Server("f.h5").url, status=1) == codes("f.h5", status=1)
    assert report("rescue", Server("f.h5").url, "a.h5", status=1)["objects"] == report("rescue", "f.h5", "b.h5", status=1)["objects"]
    for content, words in ((b"", b"it is empty"), (b"<html>Sign in", b"web page")):
        Path("f.h5").write_bytes(content)
        assert words in run("check", Server("f.h5").url, status=2).stderr


def check_credentials_go_to_no_other_host():
    store = Server(write_scattered("f.h5"))
    portal = Server("f.h5", lambda request: request.refuse(307, Location=store.url + "?signature=abc"))
    assert b"abc" not in run("check", portal.url, **with_variables(H5LOUPE_TOKEN="t0ken\n")).stdout
    assert credentials_seen_by(portal) == {"Bearer t0ken"} and len(portal.requests) == 1
    run("check", portal.url.replace("//", "//me:word@"))
    Path(".netrc").write_text("machine localhost login you password other\n")
    run("check", portal.url.replace("127.0.0.1", "localhost"))
    assert credentials_seen_by(portal) == {"Bearer t0ken", *("Basic " + base64.b64encode(pair).decode() for pair in (b"me:word", b"you:other"))}
    assert credentials_seen_by(store) == {None}


def check_a_signed_url_that_expires_is_renewed():
    def meddle(request):
        signature = f"/signed/{request.number > 20}"
        if request.path == "/served.h5":
            request.refuse(302, Location=signature, Set_Cookie="session=1; Path=/")
        elif request.path != signature or request.headers["Cookie"] != "session=1":
            request.refuse(403)

    with h5py.File("f.h5", "w") as file:
        file["d"] = np.arange(3_000_000)
    server = Server("f.h5", meddle)
    assert run("values", server.url, "d", "--raw").stdout == np.arange(3_000_000).tobytes()
    assert [request["path"] for request in server.requests].count("/served.h5") > 1


def check_no_secret_is_printed():
    server = Server(write_scattered("f.h5"))
    url = server.url.replace("//", "//me:s3cret@") + "?key=s3cret#s3cret"
    for words in (["check", url], ["check", url, "--jsonl"], ["check", url, "f.h5"], ["show", url, "/none"], ["stat", "f.h5", url], [url],
                  ["repack", url, "a.h5", "--json"], ["repack", url, "b.h5", "--mend"], ["rescue", url, "c.h5", "--json"], ["diff", url, "f.h5", "--json"],
                  ["chunks", url, "/beam0/field0", "--read", "0", "--json"], ["watch", url], ["cache", "tune", url, "--workload", "lookup"], ["check", url + " s3cret"]):
        done = run(*words, status=(0, 1, 2))
        assert b"s3cret" not in done.stdout + done.stderr, (words, done.stdout, done.stderr)
    assert {request["path"] for request in server.requests} == {"/served.h5?key=s3cret"}
    (advice,) = [f for f in report("check", url)["findings"] if f["code"] == "scattered_metadata"]
    assert "command" not in advice and "query" in advice["remedy"]
    assert "command" not in report("chunks", url, "/beam0/field0")


def check_a_proxy_is_used():
    proxy, origin = Server(write_scattered("f.h5")), Server("f.h5")
    run("check", origin.url, **with_variables(http_proxy=proxy.url.removesuffix("served.h5")))
    assert {request["path"] for request in proxy.requests} == {origin.url} and not origin.requests


def check_https_needs_a_trusted_certificate():
    subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
                   "-addext subjectAltName=IP:127.0.0.1 -keyout key -out trusted && cat key trusted > both", shell=True, check=True, capture_output=True)
    server, trust = Server(write_scattered("f.h5"), certificate="both"), with_variables(CURL_CA_BUNDLE="trusted")
    assert b"not trusted" in run("objects", server.url, status=2).stderr
    assert run("objects", server.url, **trust).stdout == run("objects", "f.h5").stdout
    plain = Server("f.h5")
    server.meddle = lambda request: request.refuse(302, Location=plain.url)
    assert b"plain http" in run("objects", server.url, status=2, **trust).stderr and not plain.requests


def check_content_reaches_nowhere_else():
    master = write_run(".")
    other = Server("part_0.h5")
    with h5py.File(master, "a") as file:
        file["web"] = h5py.ExternalLink(other.url, "/frames")
    run("check", master, "--follow", status=1)
    run("values", master, "web", status=2)
    server = Server(master)
    (checked,) = report("check", server.url, "--follow")["files"]
    assert checked["sources_not_sought"] == 7
    for name in ("web", "link_0", "all"):
        assert b"not looked for" in run("values", server.url, name, "--raw", status=2).stderr
    assert not other.requests and {request["path"] for request in server.requests} == {"/served.h5"}


main(globals())
