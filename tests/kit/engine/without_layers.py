"""Run `autograder` as on a machine that lacks some layers: python without_layers.py a,b ARGS...
If the first of ARGS is a script, that is run instead.

The kernel really refuses the layers' system calls, so the kit needs no switch to turn them off.
"""

import errno
import runpy
import sys

import pyseccomp as seccomp

from autograder.cli import main

PR_SET_SECCOMP = 22

rules = seccomp.SyscallFilter(seccomp.ALLOW)
missing = sys.argv.pop(1).split(",")
if "landlock" in missing:
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
if "user" in missing:
    rules.add_rule(seccomp.ERRNO(errno.EPERM), "setgroups")
if "seccomp" in missing:
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "seccomp")
    rules.add_rule(seccomp.ERRNO(errno.EINVAL), "prctl", seccomp.Arg(0, seccomp.EQ, PR_SET_SECCOMP))
rules.load()
if sys.argv[1].endswith(".py"):
    runpy.run_path(sys.argv.pop(1))
else:
    main()
