"""Which of this machine's addresses a phone on the same Wi-Fi is likely to reach."""

import ipaddress
import re
import socket

# By their names: tunnels, and the networks of containers and virtual machines.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|cni|podman)"
    r"|vpn|wsl|virtual|vmware|hyper-v|tailscale|wireguard|zerotier|nordlynx|mullvad|proton",
    re.IGNORECASE,
)
_HOME_NETWORKS = [*map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]


def network_addresses(family: socket.AddressFamily) -> list[str]:
    """The likeliest first."""
    import psutil

    ranked, states = [], psutil.net_if_stats()
    for name, own in psutil.net_if_addrs().items():
        for each in (each for each in own if each.family == family):
            address, state = ipaddress.ip_address(each.address), states.get(name)
            if not (address.is_loopback or address.is_link_local or (state and not state.isup)):
                is_virtual = bool(each.ptp or _VIRTUAL.search(name))
                ranked.append(
                    (is_virtual, [address not in n for n in _HOME_NETWORKS], str(address))
                )
    return [address for *_, address in sorted(ranked)] or ["localhost"]
