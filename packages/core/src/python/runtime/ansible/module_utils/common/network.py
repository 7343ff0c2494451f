import ipaddress
import re


def is_mac(mac_address):
    return re.match(r'(?i)[\da-f]{2}([-:])(?:[\da-f]{2}\1){4}[\da-f]{2}$', mac_address) is not None


def is_masklen(val):
    try:
        return int(val) in range(33)
    except ValueError:
        return False


def is_netmask(val):
    """As in Ansible, each of the four numbers is looked at by itself."""
    octets = str(val).split('.')
    return len(octets) == 4 and all(octet.isdigit() and re.match('1*0*$', to_bits(octet)) and int(octet) < 256 for octet in octets)


def to_bits(val):
    return ''.join(format(int(octet), '08b') for octet in val.split('.'))


def to_netmask(val):
    if not is_masklen(val):
        raise ValueError('invalid value for masklen')
    return str(ipaddress.IPv4Network((0, int(val))).netmask)


def to_masklen(val):
    if not is_netmask(val):
        raise ValueError('invalid value for netmask: %s' % val)
    return to_bits(val).count('1')


def to_subnet(addr, mask, dotted_notation=False):
    network = ipaddress.IPv4Network((addr, int(mask) if is_masklen(mask) else to_masklen(mask)), strict=False)
    return '%s %s' % (network.network_address, network.netmask) if dotted_notation else str(network)


def _first_groups(addr, count):
    return ':'.join(addr.split('::')[0].split(':')[:count]) + '::'


def to_ipv6_subnet(addr):
    return _first_groups(addr, 4)


def to_ipv6_network(addr):
    return _first_groups(addr, 3)
