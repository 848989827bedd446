"""The speed and memory of the command line and the SDKs, beside their peers."""
