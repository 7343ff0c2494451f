from understudy.connection import PlayContext
