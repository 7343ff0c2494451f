from understudy.inventory import Host
