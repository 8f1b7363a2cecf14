"""A class on one server. Run `jupyterhub` in a folder that holds this file and students.txt."""

import re
import shlex
import sys
from pathlib import Path

c = get_config()

# Passwords must not travel in the clear: put an HTTPS proxy in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# The server's own accounts that may log in, one a line.
students = set(Path("students.txt").read_text("utf-8-sig").lower().split())
c.Authenticator.allowed_users = students
c.Authenticator.allow_existing_users = False
# When the hub starts, it forgets any other name, which ends that person's logins. Their files stay.
c.Authenticator.username_pattern = f"({'|'.join(map(re.escape, students))})$"
c.Authenticator.delete_invalid_users = True

# Each student gets a copy of the course, made under their own account and never replaced.
python = shlex.quote(sys.executable)
start = f'{python} -m gsptutor copy ~/gsptutor-course; exec {python} -m jupyterhub.singleuser "$@"'
c.Spawner.cmd = ["/bin/sh", "-c", start, "sh"]
c.Spawner.default_url = "/lab/tree/gsptutor-course/00-start.ipynb"

c.Spawner.environment = {
    # One thread a kernel. Otherwise each starts one for every core, and they fight.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
# Students share the downloads in the folder that GSPTUTOR_DATA names. It may be read-only.
c.Spawner.env_keep.append("GSPTUTOR_DATA")

# A whole class logs in at once, so servers take longer to start than usual.
c.Spawner.start_timeout = c.Spawner.http_timeout = 300
