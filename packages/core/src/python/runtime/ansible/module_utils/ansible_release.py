from ansible.release import __version__
