from understudy.run import version as __version__
