"""A list of trips, which lasts as long as the page is open."""

import streamlit as st

WAYS = ["Train", "Bus", "Ferry", "Bicycle"]
PLACES = ["Bergen", "Cadiz", "Dresden", "Galway", "Krakow", "Turin"]

trips = st.session_state.setdefault(
    "trips",
    [{"Place": place, "Way": WAYS[n % 4], "Nights": n * 3 % 7 + 1} for n, place in enumerate(PLACES)],
)


@st.dialog("Cancel this trip?")
def cancel(trip):
    st.write(f"The booking for {trip['Place']} will be lost.")
    if st.button("Cancel the trip", type="primary"):
        trips.remove(trip)
        st.rerun()


with st.sidebar:
    search = st.text_input("Search places")
    ways = st.multiselect("Ways to travel", WAYS)
    order = st.radio("Sort by", ["Place", "Way", "Nights"])
    is_short = st.toggle("Short trips only")

st.title("Sample trips")
planned, new, budget = st.tabs(["Planned", "New trip", "Budget"])

with new, st.form("new", clear_on_submit=True):
    place = st.text_input("Place")
    way = st.selectbox("Way", WAYS)
    nights = st.number_input("Nights", 1, 99, 2)
    notes = st.text_area("Notes")
    is_insured = st.checkbox("Add insurance")
    if st.form_submit_button("Book"):
        if place:
            trips.append({"Place": place, "Way": way, "Nights": nights})
            st.success(f"Booked {place} by {way}{', insured' * is_insured}. {notes}")
        else:
            st.error("Name a place first.")

with planned:
    shown = [
        trip
        for trip in sorted(trips, key=lambda trip: trip[order])
        if search.lower() in trip["Place"].lower() and trip["Way"] in (ways or WAYS)
        if trip["Nights"] <= 3 or not is_short
    ]
    st.caption(f"{len(shown)} of {len(trips)} trips")
    for number, trip in enumerate(shown):
        name, details, action = st.columns([2, 2, 1], vertical_alignment="center")
        name.write(trip["Place"])
        details.write(f"{trip['Way']}, {trip['Nights']} nights")
        if action.button("Cancel", key=f"cancel {number}"):
            cancel(trip)

with budget:
    price = st.slider("Price of a night", 20, 120, 60, 10)
    people = st.segmented_control("Travellers", ["One", "Two", "Three"], default="One")
    count = {"Two": 2, "Three": 3}.get(people, 1)
    st.metric("Total", f"{price * count * sum(trip['Nights'] for trip in trips)} euros")
    with st.expander("How this is worked out"):
        st.write("Every night of every trip costs the same. Tickets are not counted.")
