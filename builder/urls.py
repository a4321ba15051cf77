from django.urls import include, path

from builder import views

in_campaign = [
    path("mechs/stock/", views.add_stock, name="add-stock-mech"),
    path("mechs/upload/", views.upload, name="upload-mech"),
    path("mechs/<uuid:mech_id>/", views.mech, name="mech"),
    path("mechs/<uuid:mech_id>/export/", views.export, name="export-mech"),
    path("mechs/<uuid:mech_id>/delete/", views.delete_mech, name="delete-mech"),
    path("characters/<uuid:character_id>/seat/<uuid:mech_id>/", views.take_seat, name="take-seat"),
    path("characters/<uuid:character_id>/unseat/", views.take_seat, name="leave-seat"),
    path("foes/upload/", views.upload, {"as_foe": True}, name="upload-foe"),
    path("foes/new/<slug:form_key>/", views.edit_foe, name="new-foe"),
    path("foes/<uuid:foe_id>/", views.edit_foe, name="foe"),
    path("foes/<uuid:foe_id>/delete/", views.delete_foe, name="delete-foe"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/", include(in_campaign))]
