"""Untrusted search for proofs and counterexamples. A bug here can cost a proof but cannot make one."""
