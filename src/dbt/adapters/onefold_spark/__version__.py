from onefold import __version__

version = __version__
